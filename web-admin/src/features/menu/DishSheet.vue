<script setup lang="ts">
import { Plus } from '@lucide/vue'
import { ElButton } from 'element-plus'
import { computed } from 'vue'
import { api, unwrap } from '@/api/client'
import type { Dish } from '@/api/types'
import { words } from '@/i18n/words'
import FormDialog from '@/ui/FormDialog.vue'
import FormField from '@/ui/FormField.vue'
import NumberInput from '@/ui/NumberInput.vue'
import { useForm } from '@/ui/useForm'
import BasicFields from './BasicFields.vue'
import { basicsOf } from './catalogs'
import type { CategoryChoice } from './categories'
import { t } from './messages'
import OptionGroupCard from './OptionGroupCard.vue'
import { blankGroup, starterGroups, type GroupDraft } from './optionGroups'

const { item } = defineProps<{ item?: Dish; categories: CategoryChoice[] }>()

const form = useForm({ ...basicsOf(item), dailyStock: item?.dailyStock ?? null, optionGroups: (item?.optionGroups ?? []) as GroupDraft[] }, (body, changed) =>
  unwrap(item ? api.PUT('/admin/dish', { body: { ...changed, id: item.id } }) : api.POST('/admin/dish', { body })),
)
const groups = form.values.optionGroups
const starters = computed(() => starterGroups().filter((starter) => !groups.some((group) => group.name === starter.name)))
</script>

<template>
  <FormDialog :form sheet :title="item ? t.editDish : t.newDish">
    <BasicFields :model-value="form.values" :categories>
      <FormField name="dailyStock" :label="t.dailyStock" :hint="t.dailyStockHint">
        <NumberInput v-model="form.values.dailyStock" :placeholder="words.unlimited" />
      </FormField>
    </BasicFields>
    <section class="stack">
      <header>
        <h3>{{ t.options }}</h3>
        <p class="faint small">{{ t.optionsHint }}</p>
      </header>
      <OptionGroupCard
        v-for="(group, at) in groups"
        :key="at"
        :model-value="group"
        :path="`optionGroups.${at}`"
        :first="at === 0"
        @move-up="groups.splice(at - 1, 0, ...groups.splice(at, 1))"
        @remove="groups.splice(at, 1)"
      />
      <div class="row wrap">
        <ElButton v-for="starter in starters" :key="starter.name" round :icon="Plus" @click="groups.push(starter)">{{ starter.name }}</ElButton>
        <ElButton round :icon="Plus" @click="groups.push(blankGroup())">{{ t.addGroup }}</ElButton>
      </div>
    </section>
  </FormDialog>
</template>
