<script setup lang="ts">
import { Soup } from '@lucide/vue'
import { money } from '@/format/numbers'
import ToneTag from '@/ui/ToneTag.vue'
import type { Item } from './bill'
import { t } from './messages'

/** `taken` is how many are on the bill. */
defineProps<{ item: Item; taken: number }>()
</script>

<template>
  <button type="button" class="tile card" :class="{ taken, gone: item.left === 0 }" :disabled="item.left !== undefined && taken >= item.left">
    <span class="picture">
      <img v-if="item.image" :src="item.image" alt="" loading="lazy" draggable="false" />
      <Soup v-else :size="36" :stroke-width="1.4" />
    </span>
    <strong class="name">{{ item.name }}</strong>
    <span class="foot row spread wrap">
      <span class="price">{{ money(item.price) }}</span>
      <span v-if="item.optionGroups.length > 0" class="faint small">{{ t.hasOptions }}</span>
    </span>
    <ToneTag v-if="item.left !== undefined" class="stock" :tone="item.left ? 'warn' : 'bad'">{{ item.left ? t.left(item.left) : t.soldOut }}</ToneTag>
    <span v-if="taken" class="count">{{ taken }}</span>
  </button>
</template>

<style scoped>
.tile {
  position: relative;
  display: flex;
  flex-direction: column;
  overflow: hidden;
  transition: scale 0.08s;
  user-select: none;
}

.tile:active:enabled {
  scale: 0.96;
}

.tile:disabled {
  cursor: not-allowed;
}

.taken {
  border-color: var(--accent);
  box-shadow: 0 0 0 1px var(--accent);
}

.picture {
  display: grid;
  place-items: center;
  width: 100%;
  aspect-ratio: 4 / 3;
  overflow: hidden;
  background: var(--paper-deep);
  color: #b3a794;
}

img {
  width: 100%;
  aspect-ratio: inherit;
  object-fit: cover;
}

.gone > :not(.stock) {
  opacity: 0.45;
  filter: grayscale(1);
}

.name {
  flex: 1;
  width: 100%;
  padding: 8px 10px 0;
  line-height: 1.3;
}

.foot {
  gap: 0 4px;
  width: 100%;
  padding: 2px 10px 8px;
}

.price {
  color: var(--accent-dark);
  font-weight: 650;
}

.stock {
  position: absolute;
  top: 7px;
  left: 7px;
}

.count {
  position: absolute;
  top: 6px;
  right: 6px;
  min-width: 28px;
  padding-inline: 6px;
  border-radius: 14px;
  background: var(--accent-deep);
  color: #fff;
  font-weight: 650;
  line-height: 28px;
  text-align: center;
}
</style>
