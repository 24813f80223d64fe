<script setup lang="ts">
import { onLoad, onShow } from '@dcloudio/uni-app'
import { ref } from 'vue'
import { addressBook, chosenAddress, chosenAddressId } from '@/address/addresses'
import AddressText from '@/address/AddressText.vue'
import { t } from '@/i18n'
import { goBack, open } from '@/navigation'
import AppButton from '@/ui/AppButton.vue'
import AppPage from '@/ui/AppPage.vue'
import BottomBar from '@/ui/BottomBar.vue'
import EmptyState from '@/ui/EmptyState.vue'
import LoadState from '@/ui/LoadState.vue'
import { useTitle } from '@/ui/usePage'

const { data: addresses, failure, load } = addressBook
const choosing = ref(false)

useTitle(() => t.value.address.book)
onLoad((query) => (choosing.value = Boolean(query?.choose)))
onShow(() => void load())

function edit(id: number) {
  open('address', `id=${id}`)
}

function choose(id: number) {
  chosenAddressId.value = id
  goBack()
}
</script>

<template>
  <AppPage>
    <LoadState v-if="!addresses" :failure="failure" @retry="load" />
    <EmptyState v-else-if="!addresses.length" icon="map-pin" :text="t.address.none" />
    <view v-else class="cards stack">
      <view v-for="address in addresses" :key="address.id" class="entry card row" @click="choosing ? choose(address.id) : edit(address.id)">
        <view v-if="choosing" class="tick" :class="{ 'tick--on': address.id === chosenAddress?.id }"><view class="icon icon-check" /></view>
        <view class="grow" role="button"><AddressText :address="address" /></view>
        <view class="icon-button" role="button" :aria-label="t.address.edit" @click.stop="edit(address.id)"><view class="icon icon-pencil" /></view>
      </view>
    </view>
    <BottomBar>
      <AppButton @press="open('address', choosing ? 'choose=1' : '')">{{ t.address.add }}</AppButton>
    </BottomBar>
  </AppPage>
</template>

<style scoped>
.entry {
  gap: 12px;
  padding-right: 6px;
}
</style>
