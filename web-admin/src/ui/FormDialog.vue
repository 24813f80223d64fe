<script setup lang="ts">
import { ElButton, ElDialog, ElDrawer } from 'element-plus'
import { useId } from 'vue'
import { words } from '@/i18n/words'
import { confirmed } from './feedback'
import FormBody from './FormBody.vue'
import { discardQuestion, type Form } from './useForm'

/** Shown with `v-if`, so that each opening starts a fresh form. A long form is a side `sheet`. */
const props = defineProps<{ form: Form; title: string; action?: string; danger?: boolean; sheet?: boolean }>()
const emit = defineEmits<{ saved: []; close: [] }>()
const formId = useId()

async function leave() {
  if (props.form.saving) return
  if (!props.sheet || !props.form.dirty || (await confirmed(discardQuestion()))) emit('close')
}

function finish() {
  emit('saved')
  emit('close')
}

function focusFirstField() {
  // On a touch screen the keyboard would cover the form.
  if (matchMedia('(pointer: coarse)').matches) return
  document.getElementById(formId)?.querySelector<HTMLElement>('input[type=text], input[type=password]')?.focus()
}
</script>

<template>
  <component
    :is="sheet ? ElDrawer : ElDialog"
    v-bind="sheet ? { size: 620 } : { width: 460, alignCenter: true }"
    model-value
    append-to-body
    :title
    :before-close="leave"
    :close-on-click-modal="!form.dirty"
    @open-auto-focus="$nextTick(focusFirstField)"
  >
    <FormBody :id="formId" :form @saved="finish">
      <slot />
    </FormBody>
    <template #footer>
      <div class="row end">
        <ElButton @click="leave">{{ danger ? words.close : words.cancel }}</ElButton>
        <ElButton :type="danger ? 'danger' : 'primary'" native-type="submit" :form="formId" :loading="form.saving">
          {{ action ?? words.save }}
        </ElButton>
      </div>
    </template>
  </component>
</template>
