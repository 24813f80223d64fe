<script setup lang="ts">
import SheetActions from '@/features/menusheet/SheetActions.vue'
import ToneTag from '@/ui/ToneTag.vue'
import CatalogList from './CatalogList.vue'
import { dishes } from './catalogs'
import DishSheet from './DishSheet.vue'
import { t } from './messages'
</script>

<template>
  <CatalogList :catalog="dishes">
    <template #actions="actions"><SheetActions v-bind="actions" /></template>
    <template #tags="{ item }">
      <ToneTag v-if="item.soldOut" tone="bad">{{ t.soldOut }}</ToneTag>
      <ToneTag v-if="item.optionGroups.length > 0">{{ t.groups(item.optionGroups.length) }}</ToneTag>
      <ToneTag v-if="item.dailyStock !== null" tone="warn">{{ t.perDay(item.dailyStock) }}</ToneTag>
    </template>
    <template #editor="editor"><DishSheet v-bind="editor" /></template>
  </CatalogList>
</template>
