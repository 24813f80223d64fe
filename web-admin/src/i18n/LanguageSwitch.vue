<script setup lang="ts">
import { Languages } from '@lucide/vue'
import { ElButton } from 'element-plus'
import { otherLanguage, switchLanguage } from './locale'
</script>

<template>
  <ElButton text @click="switchLanguage"><Languages :size="16" /> {{ otherLanguage }}</ElButton>
</template>
