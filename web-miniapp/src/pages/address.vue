<script setup lang="ts">
import { onLoad } from '@dcloudio/uni-app'
import { ref } from 'vue'
import { chosenAddressId } from '@/address/addresses'
import AddressForm from '@/address/AddressForm.vue'
import { query } from '@/api/client'
import { t } from '@/i18n'
import { goBack } from '@/navigation'
import AppPage from '@/ui/AppPage.vue'
import LoadState from '@/ui/LoadState.vue'
import { useLoad } from '@/ui/useLoad'
import { useTitle } from '@/ui/usePage'

const id = ref(0)
let choosing = false
const { data: address, failure, load } = useLoad(() => query('get', '/user/addressBook/{id}', { path: { id: id.value } }))

useTitle(() => (id.value ? t.value.address.edit : t.value.address.add))
onLoad((given) => {
  id.value = Number(given?.id ?? 0)
  choosing = Boolean(given?.choose)
  if (id.value) void load()
})

function saved(savedId: number) {
  if (choosing) chosenAddressId.value = savedId
  goBack()
}
</script>

<template>
  <AppPage>
    <AddressForm v-if="!id || address" :address="address" @saved="saved" @deleted="goBack" />
    <LoadState v-else :failure="failure" @retry="load" />
  </AppPage>
</template>
