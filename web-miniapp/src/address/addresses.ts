import { computed, ref } from 'vue'
import { query } from '@/api/client'
import type { Address } from '@/api/types'
import { onDinerChange } from '@/session/session'
import { useLoad } from '@/ui/useLoad'

export const addressBook = useLoad(() => query('get', '/user/addressBook/list'))
onDinerChange(addressBook.reset)

/** The address picked for the next order. */
export const chosenAddressId = ref<number>()

export const chosenAddress = computed(() => {
  const addresses = addressBook.data.value ?? []
  return addresses.find(({ id }) => id === chosenAddressId.value) ?? addresses.find(({ isDefault }) => isDefault) ?? addresses[0]
})

/** A municipality is both province and city, and is named once. */
export function regionText(address: Address): string {
  return [...new Set([address.provinceName, address.cityName, address.districtName])].join(' ')
}
