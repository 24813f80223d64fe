<script setup lang="ts">
import { ElForm } from 'element-plus'
import { nextTick, provide, useTemplateRef } from 'vue'
import NoticeBar from './NoticeBar.vue'
import { formKey, type Form } from './useForm'

const props = defineProps<{ form: Form }>()
const emit = defineEmits<{ saved: [] }>()
const root = useTemplateRef('root')
provide(formKey, props.form)

async function submit() {
  if (await props.form.submit()) return emit('saved')
  await nextTick()
  const fault = (root.value?.$el as HTMLElement | undefined)?.querySelector('.is-error, .problem')
  fault?.scrollIntoView({ block: 'center' })
  fault?.querySelector<HTMLElement>('input, textarea')?.focus({ preventScroll: true })
}
</script>

<template>
  <ElForm ref="root" label-position="top" require-asterisk-position="right" novalidate @submit.prevent="submit">
    <NoticeBar v-if="form.problem" tone="bad" class="problem">{{ form.problem }}</NoticeBar>
    <slot />
  </ElForm>
</template>

<style scoped>
.problem {
  margin-bottom: 16px;
}
</style>
