<script setup lang="ts">
import { ElInput, ElSegmented } from 'element-plus'
import { api, unwrap } from '@/api/client'
import { choicesOf } from '@/i18n/locale'
import { words } from '@/i18n/words'
import FormDialog from '@/ui/FormDialog.vue'
import FormField from '@/ui/FormField.vue'
import { useForm } from '@/ui/useForm'
import { kindHints, kinds, t } from './messages'
import { paperChoices, type Printer } from './printer'

const { printer } = defineProps<{ printer?: Printer }>()

const { kind = 'escpos', name = '', columns = 32, address = '', user = '', serial = '' } = printer ?? {}
const form = useForm({ kind, name, columns, address, user, serial, key: '' }, (body, changed) =>
  unwrap(printer ? api.PUT('/admin/printer', { body: { ...changed, id: printer.id } }) : api.POST('/admin/printer', { body })),
)
</script>

<template>
  <FormDialog :form :title="printer ? t.edit : t.add">
    <FormField v-if="!printer" name="kind" :hint="kindHints[form.values.kind]"><ElSegmented v-model="form.values.kind" :options="choicesOf(kinds)" /></FormField>
    <FormField name="name" :label="words.name" required><ElInput v-model="form.values.name" :placeholder="t.nameHint" /></FormField>
    <FormField v-if="form.values.kind === 'escpos'" name="address" :label="t.address" :hint="t.addressHint" required>
      <ElInput v-model="form.values.address" placeholder="192.168.1.50" autocapitalize="none" />
    </FormField>
    <template v-else>
      <div class="fields">
        <FormField name="user" :label="t.account" required><ElInput v-model="form.values.user" autocapitalize="none" autocomplete="off" /></FormField>
        <FormField name="serial" :label="t.serial" required><ElInput v-model="form.values.serial" inputmode="numeric" /></FormField>
      </div>
      <FormField name="key" label="UKEY" :hint="t.keyHint" :required="!printer">
        <ElInput v-model="form.values.key" type="password" autocomplete="new-password" :placeholder="printer && t.keyKept" />
      </FormField>
    </template>
    <FormField name="columns" :label="t.paper" :hint="t.paperHint"><ElSegmented v-model="form.values.columns" :options="paperChoices()" /></FormField>
  </FormDialog>
</template>
