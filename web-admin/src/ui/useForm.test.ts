import { expect, test, vi } from 'vitest'
import { Failure } from '@/api/failure'
import { words } from '@/i18n/words'
import { useForm } from './useForm'

function dishForm(save: () => Promise<unknown>) {
  const form = useForm({ name: 'Tea', price: 9, groups: [{ name: 'Size' }] }, save)
  for (const name of ['name', 'price', 'groups', 'groups.0']) form.fields.add({ name, required: true })
  return form
}

test('blanks and unreadable numbers never reach the server', async () => {
  const save = vi.fn()
  const form = dishForm(save)
  Object.assign(form.values, { name: '  ', price: NaN })
  expect(await form.submit()).toBe(false)
  expect(form.errors).toEqual({ name: words.required, price: words.notNumber })
  expect(save).not.toHaveBeenCalled()
})

test('a refusal lands on the closest field and keeps the input', async () => {
  const form = dishForm(() => Promise.reject(new Failure('Too long', 422, 'invalid', 'groups.0.name')))
  form.values.name = 'Milk tea'
  await form.submit()
  expect(form.errors).toEqual({ 'groups.0': 'Too long' })
  expect(form.values.name).toBe('Milk tea')
  expect(form.dirty).toBe(true)
})

test('a refusal of no field on screen is shown for the whole form', async () => {
  const form = dishForm(() => Promise.reject(new Failure('Taken', 409, 'taken', 'nameInEnglish')))
  await form.submit()
  expect(form.errors).toEqual({})
  expect(form.problem).toBe('Taken')
})

test('a second submit during a save is ignored', async () => {
  const save = vi.fn(() => Promise.resolve())
  const form = dishForm(save)
  form.values.price = 10
  expect(await Promise.all([form.submit(), form.submit()])).toEqual([true, false])
  expect(save).toHaveBeenCalledOnce()
  expect(form.dirty).toBe(false)
})

test('a submit waits for an upload under way, and saves its result', async () => {
  const saved: string[] = []
  const form = useForm({ image: '' }, ({ image }) => Promise.resolve(saved.push(image)))
  void form.prepare('image', () => new Promise((resolve) => setTimeout(resolve)).then(() => (form.values.image = '/tea.jpg')))
  await form.submit()
  expect(saved).toEqual(['/tea.jpg'])
})
