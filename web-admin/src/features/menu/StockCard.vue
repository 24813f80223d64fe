<script setup lang="ts">
import type { Dish } from '@/api/types'
import FoodPicture from '@/ui/FoodPicture.vue'
import ToneTag from '@/ui/ToneTag.vue'
import { t } from './messages'

defineProps<{ dish: Dish; left?: number }>()
defineEmits<{ mark: [soldOut: boolean, optionId?: number] }>()
</script>

<template>
  <li class="card">
    <button type="button" class="dish row" :aria-pressed="dish.soldOut" :aria-label="t.markSoldOut(dish.name)" @click="$emit('mark', !dish.soldOut)">
      <FoodPicture class="picture" :src="dish.image" />
      <span class="grow">
        <strong>{{ dish.name }}</strong>
        <span v-if="dish.dailyStock !== null" class="faint small">
          {{ t.perDay(dish.dailyStock) }}<template v-if="left && !dish.soldOut"> · {{ t.left(left) }}</template>
        </span>
      </span>
      <ToneTag v-if="dish.soldOut" tone="bad">{{ t.soldOut }}</ToneTag>
      <ToneTag v-else-if="left === 0" tone="warn">{{ t.left(0) }}</ToneTag>
      <ToneTag v-else tone="good">{{ t.available }}</ToneTag>
    </button>
    <div v-for="group in dish.optionGroups" :key="group.id" class="options row wrap small" role="group" :aria-label="group.name">
      <span class="faint">{{ group.name }}</span>
      <button
        v-for="option in group.options"
        :key="option.id"
        type="button"
        :class="option.soldOut ? 'tone-bad' : 'tone-plain'"
        :aria-pressed="option.soldOut"
        :aria-label="t.markSoldOut(`${dish.name} ${option.name}`)"
        @click="$emit('mark', !option.soldOut, option.id)"
      >
        {{ option.name }}
      </button>
    </div>
  </li>
</template>

<style scoped>
.dish {
  gap: 12px;
  width: 100%;
  padding: 12px;
}

strong {
  display: block;
}

.dish[aria-pressed='true'] .picture {
  filter: grayscale(1);
  opacity: 0.6;
}

.options {
  gap: 5px;
  padding: 0 12px 8px;
}

.options:last-child {
  padding-bottom: 12px;
}

.options button {
  padding: 6px 9px;
  border-radius: 8px;
}

.options [aria-pressed='true'] {
  text-decoration: line-through;
}
</style>
