<script setup lang="ts">
import { computed, getCurrentInstance, nextTick, ref } from 'vue'
import { countOfItems } from '@/cart/cart'
import SaleBanners from '@/sale/SaleBanners.vue'
import ItemRow from './ItemRow.vue'
import { sections } from './menu'

/** The category rail and the list, each following the other. */
defineEmits<{ show: [id: number] }>()

const component = getCurrentInstance()?.proxy
const current = ref(0)
const jumpTo = ref('')
const counts = computed(() => sections.value.map((section) => countOfItems(section.items.map((item) => item.id))))

let measuredHeight = 0
let sectionTops: number[] = []

/** Where each section starts, from the top of the list's content. */
function measure(): Promise<number[]> {
  return new Promise((resolve) => {
    uni.createSelectorQuery().in(component).selectAll('.measured').boundingClientRect((found) => {
      const [start = 0, ...tops] = (found as UniApp.NodeInfo[]).map((box) => box.top ?? 0)
      resolve(tops.map((top) => top - start))
    }).exec()
  })
}

async function follow({ detail }: { detail: { scrollTop: number; scrollHeight: number } }) {
  if (detail.scrollHeight !== measuredHeight) {
    sectionTops = await measure()
    measuredHeight = detail.scrollHeight
  }
  current.value = Math.max(0, sectionTops.filter((top) => top <= detail.scrollTop + 8).length - 1)
}

async function jump(index: number) {
  current.value = index
  // The list moves only when its target changes, so the same category can be tapped twice.
  jumpTo.value = ''
  await nextTick()
  jumpTo.value = index ? `section-${index}` : 'list-top'
}
</script>

<template>
  <view class="columns">
    <scroll-view class="rail" scroll-y scroll-with-animation :scroll-into-view="`category-${Math.max(0, current - 3)}`">
      <view class="categories" role="tablist">
        <view
          v-for="(section, index) in sections"
          :id="`category-${index}`"
          :key="section.id"
          class="category"
          :class="{ current: index === current }"
          role="tab"
          :aria-selected="index === current"
          @click="jump(index)"
        >
          {{ section.name }}
          <view v-if="counts[index]" class="count badge">{{ counts[index] }}</view>
        </view>
      </view>
    </scroll-view>
    <scroll-view class="list" scroll-y :scroll-into-view="jumpTo" @scroll="follow">
      <view id="list-top" class="measured"><SaleBanners /></view>
      <view v-for="(section, index) in sections" :id="`section-${index}`" :key="section.id" class="measured" :class="{ last: index === sections.length - 1 }">
        <view class="heading">{{ section.name }}</view>
        <ItemRow v-for="item in section.items" :key="item.id" :item="item" @show="$emit('show', item.id)" />
      </view>
    </scroll-view>
  </view>
</template>

<style scoped>
.columns {
  position: absolute;
  top: 0;
  display: flex;
  width: 100%;
  height: 100%;
}

.rail {
  flex: none;
  width: 84px;
  height: 100%;
}

.categories {
  padding-bottom: 80px;
}

.category {
  position: relative;
  padding: 17px 8px;
  color: var(--ink-soft);
  font-size: 13px;
  line-height: 1.3;
  text-align: center;
}

.current {
  background: var(--card);
  color: var(--ink);
  font-weight: 600;
}

.current::before {
  content: '';
  position: absolute;
  top: calc(50% - 9px);
  left: 0;
  width: 3px;
  height: 18px;
  border-radius: 0 3px 3px 0;
  background: var(--accent);
}

.count {
  top: 1px;
  right: 3px;
}

.list {
  flex: 1;
  width: 0;
  height: 100%;
  background: var(--card);
}

.heading {
  position: sticky;
  top: -1px;
  z-index: 1;
  padding: 12px 12px 5px;
  background: var(--card);
  color: var(--ink-soft);
  font-size: 13px;
  font-weight: 600;
}

/* Tall enough to reach the top, with its last row clear of the cart bar. */
.last {
  min-height: 100%;
  padding-bottom: 80px;
}
</style>
