<script setup lang="ts">
import { Printer, ReceiptText } from '@lucide/vue'
import { ElButton } from 'element-plus'
import { api, unwrap } from '@/api/client'
import type { Order } from '@/api/types'
import { useCommands } from '@/ui/feedback'
import { t } from './messages'
import { hasTicket } from './printer'
import { usePrinting } from './usePrinting'

const { order } = defineProps<{ order: Order }>()
const printing = usePrinting()
const commands = useCommands()

const reprint = () => commands.run('reprint', () => unwrap(api.POST('/admin/order/reprint/{id}', { params: { path: { id: order.id } } })), { done: t.reprintSent })
</script>

<template>
  <div v-if="hasTicket(order)" class="row">
    <ElButton v-if="printing.anyOn" class="grow" :icon="ReceiptText" :loading="commands.isBusy('reprint')" @click="reprint">{{ t.reprint }}</ElButton>
    <ElButton class="grow" :icon="Printer" :loading="commands.isBusy('here')" @click="commands.run('here', () => printing.printHere(order))">{{ t.printHere }}</ElButton>
  </div>
</template>
