<script setup lang="ts">
import { api, unwrap } from '@/api/client'
import type { Settings } from '@/api/types'
import LoadState from '@/ui/LoadState.vue'
import PageFrame from '@/ui/PageFrame.vue'
import { useLoad } from '@/ui/useLoad'
import SettingsForm from './SettingsForm.vue'

const settings = useLoad(async () => (await unwrap(api.GET('/admin/shop/settings'))) as Settings)
</script>

<template>
  <PageFrame>
    <LoadState v-slot="{ data }" :load="settings"><SettingsForm :settings="data" /></LoadState>
  </PageFrame>
</template>
