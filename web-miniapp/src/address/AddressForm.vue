<script setup lang="ts">
import { reactive, ref } from 'vue'
import { command } from '@/api/client'
import type { Address, Body } from '@/api/types'
import { t } from '@/i18n'
import { inWeChat, phoneKeyboard } from '@/platform'
import { session } from '@/session/session'
import AppButton from '@/ui/AppButton.vue'
import BottomBar from '@/ui/BottomBar.vue'
import { confirm, toast, useAction } from '@/ui/feedback'
import ListRow from '@/ui/ListRow.vue'
import { addressBook } from './addresses'
import { locate } from './locate'
import RegionField from './RegionField.vue'
import type { Region } from './regions'

const props = defineProps<{ address?: Address }>()
const emit = defineEmits<{ saved: [id: number]; deleted: [] }>()

const before = props.address
let id = before?.id
const form = reactive<Body<'post', '/user/addressBook'>>({
  consignee: before?.consignee ?? '',
  sex: before?.sex === '1' ? '1' : '0',
  phone: before?.phone ?? session.value?.phone ?? '',
  detail: before?.detail ?? '',
  label: before?.label ?? '2',
  latitude: before?.latitude ?? undefined,
  longitude: before?.longitude ?? undefined,
})
const regions = ref<Region[]>(
  before ? (['province', 'city', 'district'] as const).map((level) => ({ code: before[`${level}Code`], name: before[`${level}Name`] })) : [],
)
const makeDefault = ref(!before && !addressBook.data.value?.length)
const { busy, run } = useAction()
const locating = useAction()

async function pin() {
  const place = await locate().catch(() => toast(t.value.address.notLocated))
  if (!place) return
  form.latitude = place.latitude
  form.longitude = place.longitude
  form.detail ||= place.name ?? ''
}

async function save() {
  const [province, city, district] = regions.value
  if (!province) return toast(t.value.address.regionHint)
  const body = {
    ...form,
    provinceCode: province.code,
    provinceName: province.name,
    cityCode: city?.code ?? '',
    cityName: city?.name ?? '',
    districtCode: district?.code ?? '',
    districtName: district?.name ?? '',
  }
  // The id is kept, so saving again after a later step failed does not add a second address.
  if (id) await command('put', '/user/addressBook', { body: { ...body, id } })
  else id = (await command('post', '/user/addressBook', { body })).id
  if (makeDefault.value) await command('put', '/user/addressBook/default', { body: { id } })
  emit('saved', id)
}

async function remove() {
  if (!id || !(await confirm(t.value.address.confirmDelete))) return
  await command('delete', '/user/addressBook', { query: { id } })
  emit('deleted')
}
</script>

<template>
  <view>
    <view class="cards stack">
      <view class="card card--list">
        <ListRow :label="t.address.name">
          <view class="row">
            <input v-model="form.consignee" class="entry grow" :placeholder="t.address.nameHint" placeholder-class="placeholder" />
            <view
              v-for="(title, sex) in t.address.titles"
              :key="sex"
              class="choice chip"
              :class="{ 'chip--on': form.sex === sex }"
              role="radio"
              :aria-checked="form.sex === sex"
              @click="form.sex = sex"
            >
              {{ title }}
            </view>
          </view>
        </ListRow>
        <ListRow :label="t.phone" last>
          <input v-model="form.phone" class="entry" :type="phoneKeyboard" :placeholder="t.address.phoneHint" placeholder-class="placeholder" />
        </ListRow>
      </view>
      <view class="card card--list">
        <ListRow :label="t.address.region"><RegionField :regions="regions" @pick="regions = $event" /></ListRow>
        <ListRow :label="t.address.detail">
          <input v-model="form.detail" class="entry" :maxlength="200" :placeholder="t.address.detailHint" placeholder-class="placeholder" />
        </ListRow>
        <ListRow :label="t.address.point" last>
          <view class="row">
            <view class="grow note">{{ form.latitude === undefined ? t.address.pointHint : t.address.located }}</view>
            <AppButton small kind="outline" :busy="locating.busy.value" @press="locating.run(pin)">
              {{ inWeChat ? t.address.pickOnMap : t.address.useMyPosition }}
            </AppButton>
          </view>
        </ListRow>
      </view>
      <view class="card card--list">
        <ListRow :label="t.address.label" :last="Boolean(before?.isDefault)">
          <view class="row">
            <view
              v-for="(name, label) in t.address.labels"
              :key="label"
              class="choice chip"
              :class="{ 'chip--on': form.label === label }"
              role="radio"
              :aria-checked="form.label === label"
              @click="form.label = label"
            >
              {{ name }}
            </view>
          </view>
        </ListRow>
        <view v-if="!before?.isDefault" class="default row" role="checkbox" :aria-checked="makeDefault" @click="makeDefault = !makeDefault">
          <view class="grow">{{ t.address.makeDefault }}</view>
          <view class="tick" :class="{ 'tick--on': makeDefault }"><view class="icon icon-check" /></view>
        </view>
      </view>
      <AppButton v-if="before" kind="quiet" @press="run(remove)">{{ t.address.delete }}</AppButton>
    </view>
    <BottomBar>
      <AppButton :busy="busy" @press="run(save)">{{ t.address.save }}</AppButton>
    </BottomBar>
  </view>
</template>

<style scoped>
.entry {
  height: 36px;
  font-size: 15px;
}

.choice {
  flex: none;
  min-width: 48px;
  padding: 5px 10px;
}

.default {
  height: 52px;
}
</style>
