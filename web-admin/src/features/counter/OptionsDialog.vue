<script setup lang="ts">
import { ElButton, ElDialog } from 'element-plus'
import { computed, reactive, ref } from 'vue'
import { money } from '@/format/numbers'
import { lineOf, startingChoice, toggled, type Item, type Line } from './bill'
import ChoiceChip from './ChoiceChip.vue'
import { t } from './messages'
import PortionStepper from './PortionStepper.vue'

const { item } = defineProps<{ item: Item }>()
const emit = defineEmits<{ add: [line: Line]; close: [] }>()

const groups = reactive(item.optionGroups.map((group) => ({ ...group, chosen: startingChoice(group) })))
const count = ref(1)
const line = computed(() => lineOf(item, groups.flatMap((group) => group.chosen), count.value))

function add() {
  emit('add', line.value)
  emit('close')
}
</script>

<template>
  <ElDialog model-value append-to-body align-center :width="480" :title="item.name" :before-close="() => emit('close')">
    <div class="stack">
      <section v-for="group in groups" :key="group.id" :aria-label="group.name">
        <h3>{{ group.name }} <span class="faint small">{{ t.pick(group.min, group.max) }}</span></h3>
        <div class="row wrap">
          <ChoiceChip
            v-for="option in group.options"
            :key="option.id"
            :chosen="group.chosen.includes(option.id)"
            :disabled="option.soldOut"
            @click="group.chosen = toggled(group, group.chosen, option.id)"
          >
            {{ option.name }}
            <span v-if="option.soldOut || option.price" class="small">{{ option.soldOut ? t.soldOut : `+${money(option.price)}` }}</span>
          </ChoiceChip>
        </div>
      </section>
    </div>
    <template #footer>
      <div class="row">
        <PortionStepper :name="item.name" :count @step="count = Math.max(1, count + $event)" />
        <ElButton type="primary" size="large" class="grow" :disabled="groups.some((group) => group.chosen.length < group.min)" @click="add">
          {{ t.add(money(line.price * count)) }}
        </ElButton>
      </div>
    </template>
  </ElDialog>
</template>

<style scoped>
h3 {
  margin-bottom: 8px;
}

h3 span {
  margin-left: 4px;
  font-weight: 400;
}
</style>
