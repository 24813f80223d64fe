<script setup lang="ts">
import CatalogList from './CatalogList.vue'
import { setmeals } from './catalogs'
import SetmealSheet from './SetmealSheet.vue'
</script>

<template>
  <CatalogList :catalog="setmeals">
    <template #editor="editor"><SetmealSheet v-bind="editor" /></template>
  </CatalogList>
</template>
