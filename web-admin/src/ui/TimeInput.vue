<script setup lang="ts">
import { ElInput } from 'element-plus'
import { computed } from 'vue'

/** The device's own picker, over the API's "18:00" or, when `dated`, "2027-03-08 18:00:00". */
const model = defineModel<string>({ required: true })
const props = defineProps<{ dated?: boolean }>()

const native = computed({
  get: () => (props.dated ? model.value.slice(0, 16).replace(' ', 'T') : model.value.replace('24:00', '00:00')),
  set: (typed) => (model.value = props.dated && typed ? `${typed.replace('T', ' ')}:00` : typed),
})
</script>

<template>
  <ElInput v-model="native" :type="dated ? 'datetime-local' : 'time'" />
</template>
