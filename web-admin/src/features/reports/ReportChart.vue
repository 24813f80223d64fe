<script setup lang="ts">
import { useResizeObserver } from '@vueuse/core'
import { BarChart, LineChart } from 'echarts/charts'
import { GridComponent, LegendPlainComponent, TooltipComponent } from 'echarts/components'
import { init, use, type EChartsCoreOption, type EChartsType } from 'echarts/core'
import { SVGRenderer } from 'echarts/renderers'
import { computed, onMounted, onUnmounted, useTemplateRef, watchEffect } from 'vue'
import { count } from '@/format/numbers'

use([BarChart, LineChart, GridComponent, LegendPlainComponent, TooltipComponent, SVGRenderer])

const { kind, labels, series, format = count } = defineProps<{
  /** `trend` and `columns` run over days; `ranking` lists names, best first. */
  kind: 'trend' | 'columns' | 'ranking'
  labels: string[]
  series: { name: string; values: number[] }[]
  format?: (value: number) => string
}>()

const style = getComputedStyle(document.documentElement)
const token = (name: string) => style.getPropertyValue(`--${name}`)

const shapes = {
  trend: { type: 'line', smooth: 0.3, smoothMonotone: 'x', symbolSize: 7, lineStyle: { width: 2.5 }, areaStyle: { opacity: 0.09 } },
  columns: { type: 'bar', stack: 'day', barMaxWidth: 22, itemStyle: { borderRadius: 2 } },
  ranking: { type: 'bar', barMaxWidth: 14, itemStyle: { borderRadius: 4 }, label: { show: true, position: 'right', color: token('ink-soft') } },
}

const option = computed<EChartsCoreOption>(() => {
  const axisLabel = { color: token('ink-faint'), hideOverlap: true }
  const labelAxis = { type: 'category', data: labels, axisLine: { show: false }, axisTick: { show: false } }
  const axes = kind === 'ranking'
    ? {
        xAxis: { show: false, max: 'dataMax' },
        yAxis: { ...labelAxis, inverse: true, axisLabel: { color: token('ink'), fontSize: 13, width: 130, overflow: 'truncate' } },
      }
    : {
        xAxis: { ...labelAxis, boundaryGap: kind === 'columns', axisLabel: { ...axisLabel, margin: 12, formatter: (day: string) => day.slice(5) } },
        yAxis: { minInterval: 1, splitNumber: 4, axisLabel, splitLine: { lineStyle: { color: token('line'), type: 'dashed' } } },
      }
  return {
    ...axes,
    animationDuration: 400,
    color: [token('accent'), token('line-strong')],
    textStyle: { fontFamily: token('font') },
    grid: { left: 0, right: kind === 'ranking' ? 44 : 8, top: kind === 'ranking' ? 0 : 10, bottom: series.length > 1 ? 56 : 0 },
    legend: { show: series.length > 1, bottom: 0, icon: 'circle', itemWidth: 9, textStyle: axisLabel },
    // Drawn rather than built as HTML, so that a dish's name is only ever text.
    tooltip: { trigger: 'axis', renderMode: 'richText', confine: true, valueFormatter: format, borderColor: token('line') },
    series: series.map(({ name, values }) => ({ ...shapes[kind], name, data: values, showSymbol: values.length <= 14 })),
  }
})

/** The same figures in words, for a screen reader. */
const description = computed(() => series.map(({ name, values }) => `${name}: ${values.map((value, at) => `${labels[at]} ${format(value)}`).join('; ')}`).join('. '))

const element = useTemplateRef('element')
let chart: EChartsType | undefined

onMounted(() => {
  chart = init(element.value, null, { renderer: 'svg' })
  watchEffect(() => chart?.setOption(option.value))
})
useResizeObserver(element, () => chart?.resize())
onUnmounted(() => chart?.dispose())
</script>

<template>
  <div ref="element" class="chart" role="img" :aria-label="description" />
</template>

<style scoped>
.chart {
  height: 250px;
  overflow: hidden;
}
</style>
