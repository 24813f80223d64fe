import { areaList } from '@vant/area-data'

export interface Region {
  code: string
  name: string
}

type Names = Record<string, string>

/** The choices that follow `chosen`: provinces, then cities, then districts. A code has two digits for each level. */
export function regionsAfter(chosen: Region[]): Region[] {
  const levels: Names[] = [areaList.province_list, areaList.city_list, areaList.county_list]
  const prefix = chosen[chosen.length - 1]?.code.slice(0, chosen.length * 2) ?? ''
  return Object.entries(levels[chosen.length] ?? {})
    .filter(([code]) => code.startsWith(prefix))
    .map(([code, name]) => ({ code, name }))
}
