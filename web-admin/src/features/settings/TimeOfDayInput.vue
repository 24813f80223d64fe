<script setup lang="ts">
import { ElTimePicker } from 'element-plus'

const model = defineModel<string>({ required: true })
</script>

<template>
  <ElTimePicker v-model="model" format="HH:mm" value-format="HH:mm" :clearable="false" />
</template>
