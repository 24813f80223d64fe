import { expect, test } from 'vitest'
import { Failure } from '@/api/failure'
import { useLoad } from './useLoad'

test('a slow answer does not replace a newer one', async () => {
  const answer: ((value: string) => void)[] = []
  const load = useLoad(() => new Promise<string>((resolve) => answer.push(resolve)))
  const [slow, quick] = [load.reload(), load.reload()]
  answer[2]?.('new')
  await quick
  answer[1]?.('old')
  await slow
  expect(load).toMatchObject({ data: 'new', loading: false })
})

test('a failure keeps the last answer, and the next success clears it', async () => {
  let online = true
  const load = useLoad(() => (online ? Promise.resolve('menu') : Promise.reject(new Failure('Offline'))))
  await load.reload()
  online = false
  await load.reload()
  expect([load.data, load.failure?.message]).toEqual(['menu', 'Offline'])
  online = true
  await load.reload()
  expect(load.failure).toBeUndefined()
})
