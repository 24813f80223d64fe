<script setup lang="ts">
import { ArrowUp, Plus, Trash2, X } from '@lucide/vue'
import { ElButton, ElCheckbox, ElInput } from 'element-plus'
import { words } from '@/i18n/words'
import FormField from '@/ui/FormField.vue'
import IconButton from '@/ui/IconButton.vue'
import NumberInput from '@/ui/NumberInput.vue'
import { t } from './messages'
import { newOption, type GroupDraft, type OptionDraft } from './optionGroups'

const group = defineModel<GroupDraft>({ required: true })
defineProps<{ path: string; first: boolean }>()
defineEmits<{ moveUp: []; remove: [] }>()

/** In a pick-one group, a new default replaces the old. */
function keepOneDefault(chosen: OptionDraft) {
  if (!chosen.isDefault || group.value.max !== 1) return
  for (const option of group.value.options) option.isDefault = option === chosen
}
</script>

<template>
  <div class="group" role="group" :aria-label="group.name">
    <div class="head">
      <FormField :name="`${path}.name`" :label="t.groupName" required><ElInput v-model="group.name" /></FormField>
      <FormField :name="`${path}.min`" :label="t.min" required><NumberInput v-model="group.min" /></FormField>
      <FormField :name="`${path}.max`" :label="t.max" required><NumberInput v-model="group.max" /></FormField>
    </div>
    <div v-for="(option, at) in group.options" :key="at" class="option">
      <FormField :name="`${path}.options.${at}.name`" required>
        <ElInput v-model="option.name" :placeholder="t.optionName" :aria-label="t.optionName" />
      </FormField>
      <FormField :name="`${path}.options.${at}.price`" required>
        <NumberInput v-model="option.price" money :aria-label="`${option.name}: ${t.extraPrice}`" />
      </FormField>
      <ElCheckbox v-model="option.isDefault" :label="t.isDefault" :disabled="group.min === 0" @change="keepOneDefault(option)" />
      <IconButton :icon="X" :label="`${words.remove} ${option.name}`" @click="group.options.splice(at, 1)" />
    </div>
    <FormField :name="path">
      <ElButton text type="primary" :icon="Plus" @click="group.options.push(newOption())">{{ t.addOption }}</ElButton>
      <span class="grow" />
      <IconButton v-if="!first" :icon="ArrowUp" :label="t.moveUp" @click="$emit('moveUp')" />
      <IconButton :icon="Trash2" :label="t.removeGroup" @click="$emit('remove')" />
    </FormField>
  </div>
</template>

<style scoped>
.group {
  padding: 14px 14px 0;
  border: 1px solid var(--line);
  border-radius: 12px;
  background: var(--paper);
}

.head,
.option {
  display: grid;
  grid-template-columns: minmax(0, 1fr) 84px 84px;
  column-gap: 8px;
}

.head {
  margin-bottom: 12px;
  padding-bottom: 4px;
  border-bottom: 1px dashed var(--line-strong);
}

.option {
  grid-template-columns: minmax(0, 1fr) 84px auto auto;
}

.option > .el-checkbox,
.option > .el-button {
  height: 38px;
  margin: 0;
}

.el-form-item {
  margin-bottom: 8px;
}
</style>
