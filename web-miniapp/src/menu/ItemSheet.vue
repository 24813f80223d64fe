<script setup lang="ts">
import { computed, ref } from 'vue'
import type { OptionGroup } from '@/api/types'
import { changeCart, selectionOf } from '@/cart/cart'
import LineRow from '@/cart/LineRow.vue'
import { t } from '@/i18n'
import AppButton from '@/ui/AppButton.vue'
import BottomSheet from '@/ui/BottomSheet.vue'
import CountStepper from '@/ui/CountStepper.vue'
import DishPicture from '@/ui/DishPicture.vue'
import { toast, useAction } from '@/ui/feedback'
import { sum, yuan } from '@/ui/money'
import MoneyText from '@/ui/MoneyText.vue'
import { portionsLeft, type Item } from './menu'
import { chosenOptions, defaultChoice, toggled, unfinishedGroup } from './options'

const props = defineProps<{ item: Item }>()
const emit = defineEmits<{ close: [] }>()

const groups = computed(() => ('optionGroups' in props.item ? props.item.optionGroups : []))
const members = computed(() => ('setmealDishes' in props.item ? props.item.setmealDishes : []))
const chosen = ref(defaultChoice(groups.value))
const count = ref(1)
const options = computed(() => chosenOptions(groups.value, chosen.value))
const price = computed(() => sum([props.item.price, ...options.value.map((option) => option.price)]) * count.value)
const soldOut = computed(() => portionsLeft(props.item.id) === 0)
const { run } = useAction()

function tap(group: OptionGroup, option: OptionGroup['options'][number]) {
  if (option.soldOut && !chosen.value.includes(option.id)) return
  const next = toggled(chosen.value, group, option.id)
  if (next) chosen.value = next
  else toast(t.value.menu.groupFull(group.name, group.max))
}

async function add() {
  const unfinished = unfinishedGroup(groups.value, chosen.value)
  if (unfinished) return toast(t.value.menu.groupUnfinished(unfinished.name, unfinished.min))
  const optionIds = options.value.map((option) => option.id)
  if (await changeCart(selectionOf(props.item, optionIds), count.value)) emit('close')
}
</script>

<template>
  <BottomSheet :title="item.name" @close="emit('close')">
    <template #head>
      <view class="intro row">
        <DishPicture :src="item.image" :size="groups.length ? 96 : 132" />
        <view class="grow">
          <view class="headline">{{ item.name }}</view>
          <view class="about note">{{ item.description }}</view>
        </view>
      </view>
    </template>
    <view class="stack">
      <view v-for="group in groups" :key="group.id" role="group" :aria-label="group.name">
        <view class="group row">
          {{ group.name }}
          <view class="note">{{ t.menu.rule(group.min, group.max) }}</view>
        </view>
        <view class="chips">
          <view
            v-for="option in group.options"
            :key="option.id"
            class="chip"
            :class="{ 'chip--on': chosen.includes(option.id), 'chip--off': option.soldOut }"
            :role="group.max === 1 ? 'radio' : 'checkbox'"
            :aria-checked="chosen.includes(option.id)"
            :aria-disabled="option.soldOut"
            @click="tap(group, option)"
          >
            {{ option.name }}
            <text v-if="option.soldOut" class="extra">{{ t.menu.soldOut }}</text>
            <text v-else-if="option.price" class="extra accent">+{{ yuan(option.price) }}</text>
          </view>
        </view>
      </view>
      <view v-if="members.length">
        <view class="group">{{ t.menu.includes }}</view>
        <LineRow v-for="member in members" :key="member.id" :name="member.name" :image="member.image">
          <view class="note ellipsis">{{ member.description }}</view>
          <template #end><view class="soft">×{{ member.copies }}</view></template>
        </LineRow>
      </view>
    </view>
    <template #foot>
      <view class="foot stack">
        <view class="row">
          <view class="grow">
            <view class="accent"><MoneyText :amount="price" :size="24" /></view>
            <view class="note ellipsis">{{ options.map((option) => option.name).join(' / ') }}</view>
          </view>
          <CountStepper v-if="!soldOut" :count="count" :name="item.name" @step="count = Math.max(1, count + $event)" />
        </view>
        <AppButton :disabled="soldOut" @press="run(add)">{{ soldOut ? t.menu.soldOut : t.menu.add }}</AppButton>
      </view>
    </template>
  </BottomSheet>
</template>

<style scoped>
.intro {
  gap: 14px;
  margin-right: -24px;
}

.about {
  margin-top: 4px;
  font-size: 13px;
}

.group {
  margin-bottom: 7px;
  font-weight: 500;
}

.extra {
  margin-left: 3px;
  font-size: 12px;
}

.foot {
  gap: 10px;
  padding: 12px 18px;
  border-top: 1px solid var(--line);
}
</style>
