<script setup lang="ts">
import { ElFormItem } from 'element-plus'
import { computed, onUnmounted, watch } from 'vue'
import { useEnclosingForm } from './useForm'

const props = defineProps<{
  /** The dotted path of the value, as the server names it in a refusal. */
  name: string
  label?: string
  hint?: string
  required?: boolean
}>()

const form = useEnclosingForm()
form.fields.add(props)
onUnmounted(() => form.fields.delete(props))

const error = computed(() => form.errors[props.name])
watch(
  () => form.valueAt(props.name),
  () => (form.errors[props.name] = ''),
  { deep: true },
)
</script>

<template>
  <ElFormItem :label :class="{ 'is-required': required }" :validate-status="error ? 'error' : ''" :show-message="false">
    <slot />
    <p v-if="error" class="note error small" role="alert">{{ error }}</p>
    <p v-else-if="hint" class="note faint small">{{ hint }}</p>
  </ElFormItem>
</template>

<style scoped>
.note {
  width: 100%;
  margin-top: 4px;
}

.error {
  color: var(--bad);
}
</style>
