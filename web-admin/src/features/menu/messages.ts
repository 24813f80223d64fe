import { defineMessages, plural } from '@/i18n/locale'

export const saleStates = defineMessages({
  1: ['在售', 'On sale'],
  0: ['停售', 'Off sale'],
})

export const categoryTypes = defineMessages({
  1: ['菜品分类', 'For dishes'],
  2: ['套餐分类', 'For set meals'],
})

export const t = defineMessages({
  category: ['分类', 'Category'],
  newCategory: ['新建分类', 'New category'],
  editCategory: ['编辑分类', 'Edit category'],
  noCategories: ['还没有分类。先建一个，比如「招牌面」或「饮品」。', 'No categories yet. Start with one such as Noodles or Drinks.'],
  addCategoryFirst: ['还没有这类分类，请先到「分类」新建', 'There is none yet. Add one under Categories first.'],
  type: ['类型', 'Type'],
  sort: ['排序', 'Position'],
  sortHint: ['数字小的排在前面', 'Lower numbers come first'],
  shown: ['对顾客显示', 'Shown to diners'],
  hiddenCategory: ['分类已隐藏', 'Category hidden'],

  newDish: ['新建菜品', 'New dish'],
  editDish: ['编辑菜品', 'Edit dish'],
  noDishes: ['还没有菜品。新建第一道菜吧。', 'No dishes yet. Add your first.'],
  newSetmeal: ['新建套餐', 'New set meal'],
  editSetmeal: ['编辑套餐', 'Edit set meal'],
  noSetmeals: ['还没有套餐。把几道菜搭在一起，定个好价钱。', 'No set meals yet. Put a few dishes together at one price.'],
  findByName: ['搜名称', 'Search'],
  description: ['描述', 'Description'],
  onSale: ['在售', 'On sale'],
  picture: ['图片', 'Picture'],
  choosePicture: ['上传图片', 'Upload a picture'],
  replacePicture: ['更换图片', 'Replace picture'],
  uploading: ['上传中…', 'Uploading…'],

  selected: (count: number) => [`已选 ${count} 项`, `${count} selected`],
  startSelling: ['起售', 'Put on sale'],
  stopSelling: ['停售', 'Take off sale'],
  stopTitle: (name: string) => [`停售「${name}」？`, `Take “${name}” off sale?`],
  stopDishBody: ['包含它的套餐也会一起停售。只是今天卖完了，请用「估清」。', 'Set meals that contain it go off sale too. If it has only run out, use Sold out.'],
  stopSetmealBody: ['顾客将看不到它。', 'Diners will no longer see it.'],
  andMore: (name: string, others: number) => [`${name}等 ${others + 1} 项`, `${name} and ${others} more`],

  dailyStock: ['每日份数', 'Daily portions'],
  dailyStockHint: ['每个营业日自动补满', 'Refilled each business day'],
  options: ['规格与口味', 'Options and flavours'],
  optionsHint: ['份量、辣度、加料等，每个选项可以单独加价。', 'Sizes, spice, toppings. Each option can add to the price.'],
  groupName: ['组名', 'Group name'],
  min: ['至少选', 'At least'],
  max: ['最多选', 'At most'],
  optionName: ['选项', 'Option'],
  extraPrice: ['加价', 'Extra price'],
  isDefault: ['默认', 'Default'],
  addOption: ['添加选项', 'Add an option'],
  addGroup: ['自定义', 'Custom group'],
  removeGroup: ['移除这一组', 'Remove this group'],
  moveUp: ['上移', 'Move up'],

  members: ['套餐内容', 'Dishes in the set'],
  pickDish: ['搜索并添加菜品', 'Search and add a dish'],
  copies: (name: string) => [`${name}的份数`, `Portions of ${name}`],
  separately: (amount: string) => [`单点合计 ${amount}`, `${amount} if ordered separately`],

  stockSubtitle: ['卖完了点一下，顾客马上看到；补了货再点一下。', 'Tap what has run out, and tap again when it is back.'],
  soldOut: ['已售罄', 'Sold out'],
  available: ['有货', 'Available'],
  left: (count: number) => [`剩 ${count} 份`, `${count} left`],
  perDay: (count: number) => [`每日 ${count} 份`, `${count} a day`],
  groups: (count: number) => [`${count} 组规格`, plural(count, 'option group')],
  nothingOnSale: ['还没有在售的菜品', 'No dish is on sale yet'],
  onlySoldOut: ['只看售罄', 'Sold out only'],
  markSoldOut: (name: string) => [`${name}：售罄`, `${name}: sold out`],
})
