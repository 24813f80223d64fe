import { inject, reactive, type InjectionKey } from 'vue'
import { asFailure, Failure } from '@/api/failure'
import { words } from '@/i18n/words'

/** What a field on screen asks of its value. */
export interface FieldRule {
  name: string
  required?: boolean
}

export interface Form<Values extends object = object> {
  values: Values
  /** Messages by the dotted path of a field on screen. */
  errors: Record<string, string>
  /** A message that belongs to no field on screen. */
  problem: string
  saving: boolean
  readonly dirty: boolean
  readonly fields: Set<FieldRule>
  valueAt(path: string): unknown
  /** Runs work that fills in a field, such as an upload. A submit waits for it, and stops if it fails. */
  prepare(name: string, work: () => Promise<unknown>): Promise<void>
  /** Resolves to whether it saved. The input stays as typed either way. */
  submit(): Promise<boolean>
}

export const formKey: InjectionKey<Form> = Symbol('form')

/** The form that the calling component is a part of. */
export function useEnclosingForm(): Form {
  const form = inject(formKey)
  if (!form) throw new Error('A field belongs inside FormBody')
  return form
}

// Plain JSON would write an unreadable number as null, the same as a blank one.
const snapshot = (values: object) => JSON.stringify(values, (_, value: unknown) => (Number.isNaN(value) ? 'NaN' : value))

const isBlank = (value: unknown) => (typeof value === 'string' ? value.trim() === '' : value === null || value === undefined)

/**
 * A form over a copy of `initial`. Only blanks and unreadable numbers are caught here: every other
 * rule is the server's, and its message appears beside the field that it names.
 * An edit should send only `changed`, so that a colleague's change to another field is not undone.
 */
export function useForm<Values extends object>(initial: Values, save: (values: Values, changed: Partial<Values>) => Promise<unknown>): Form<Values> {
  const state = reactive({ saved: JSON.stringify(initial) })

  const preparations = new Set<Promise<unknown>>()

  async function prepare(name: string, work: () => Promise<unknown>) {
    const running = work().catch((caught: unknown) => {
      throw Failure.at(name, asFailure(caught).message)
    })
    preparations.add(running)
    await running.catch(show)
    preparations.delete(running)
  }

  function localErrors() {
    const errors: Record<string, string> = {}
    for (const { name, required } of form.fields) {
      const value = form.valueAt(name)
      if (Number.isNaN(value)) errors[name] = words.notNumber
      else if (required && isBlank(value)) errors[name] = words.required
    }
    return errors
  }

  /** The field on screen that is, or most closely contains, the one that the server named. */
  function fieldFor(path: string) {
    const names = [...form.fields].map((field) => field.name).filter((name) => `${path}.`.startsWith(`${name}.`))
    return names.sort((a, b) => b.length - a.length)[0]
  }

  function changedValues() {
    const saved = JSON.parse(state.saved) as Record<string, unknown>
    const entries = Object.entries(form.values).filter(([name, value]) => JSON.stringify(value) !== JSON.stringify(saved[name]))
    return Object.fromEntries(entries) as Partial<Values>
  }

  function show(caught: unknown) {
    const failure = asFailure(caught)
    const field = fieldFor(failure.field)
    if (field) form.errors[field] = failure.message
    else form.problem = failure.message
  }

  async function submit() {
    if (form.saving) return false
    form.problem = ''
    form.errors = localErrors()
    if (Object.keys(form.errors).length > 0) return false
    form.saving = true
    try {
      await Promise.all(preparations)
      const sent = JSON.stringify(form.values)
      await save(form.values, changedValues())
      state.saved = sent
      return true
    } catch (caught) {
      show(caught)
      return false
    } finally {
      form.saving = false
    }
  }

  const form = reactive({
    values: JSON.parse(state.saved) as Values,
    errors: {},
    problem: '',
    saving: false,
    fields: new Set<FieldRule>(),
    get dirty() {
      return snapshot(this.values) !== state.saved
    },
    valueAt: (path: string) => path.split('.').reduce<unknown>((value, key) => (value as Record<string, unknown> | null)?.[key], form.values),
    prepare,
    submit,
  }) as Form<Values>
  return form
}

export const discardQuestion = () => ({ title: words.discardTitle, body: words.discardBody, action: words.discard })
