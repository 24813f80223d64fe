<script setup lang="ts">
import { money } from '@/format/numbers'
import CashDifference from './CashDifference.vue'
import { signed, type Figures } from './close'
import { t } from './messages'

/** `counted` and `over` are absent until the till has been counted. */
defineProps<{ cash: Figures['cash']; openingFloat: number; expected: number; counted?: number; over?: number }>()
</script>

<template>
  <dl class="ruled">
    <div class="row spread"><dt>{{ t.openingFloat }}</dt><dd>{{ money(openingFloat) }}</dd></div>
    <div class="row spread"><dt>{{ t.cashTaken }}</dt><dd>{{ signed(cash.received) }}</dd></div>
    <div class="row spread"><dt>{{ t.cashReturned }}</dt><dd>{{ money(-cash.refunded) }}</dd></div>
    <div class="row spread sum"><dt>{{ t.expected }}</dt><dd>{{ money(expected) }}</dd></div>
    <div v-if="counted !== undefined" class="row spread sum"><dt>{{ t.counted }}</dt><dd>{{ money(counted) }}</dd></div>
    <div class="row spread"><dt>{{ t.difference }}</dt><dd><CashDifference v-if="over !== undefined" :over /><span v-else class="faint">—</span></dd></div>
  </dl>
</template>

<style scoped>
.sum {
  font-size: 15px;
  font-weight: 650;
}
</style>
