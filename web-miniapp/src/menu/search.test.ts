import { expect, test } from 'vitest'
import { search } from './search'

const items = [
  { name: '招牌套餐', description: '牛肉面配 Cola', categoryName: '套餐' },
  { name: '红烧牛肉面', description: '', categoryName: '面' },
  { name: 'Cola 100%', description: '', categoryName: '饮品' },
]

test.each([
  ['牛肉', ['红烧牛肉面', '招牌套餐']],
  [' ＣＯＬＡ　', ['Cola 100%', '招牌套餐']],
  ['套餐 cola', ['招牌套餐']],
  ['%', ['Cola 100%']],
  ['.*', []],
])('searching for "%s"', (text, names) => {
  expect(search(items, text).map((item) => item.name)).toEqual(names)
})
