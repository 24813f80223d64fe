<script setup lang="ts">
import { Download, Upload } from '@lucide/vue'
import { ElButton } from 'element-plus'
import { ref } from 'vue'
import { api } from '@/api/client'
import { download } from '@/api/download'
import { useCommands } from '@/ui/feedback'
import ImportDialog from './ImportDialog.vue'
import { t } from './messages'

defineEmits<{ imported: [] }>()
const commands = useCommands()
const importing = ref(false)

const exportMenu = () => commands.run('export', () => download(api.GET('/admin/dish/export', { parseAs: 'blob' }), t.exportName))
</script>

<template>
  <ElButton :icon="Upload" @click="importing = true">{{ t.import }}</ElButton>
  <ElButton :icon="Download" :loading="commands.isBusy('export')" @click="exportMenu">{{ t.export }}</ElButton>
  <ImportDialog v-if="importing" @saved="$emit('imported')" @close="importing = false" />
</template>
