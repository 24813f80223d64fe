import { Failure } from '@/api/failure'
import { toast } from '@/ui/feedback'
import { useForm } from '@/ui/useForm'
import { t } from './messages'
import { useSession } from './useSession'

export function usePasswordForm() {
  const session = useSession()
  return useForm({ oldPassword: '', newPassword: '', repeat: '' }, async ({ oldPassword, newPassword, repeat }) => {
    if (repeat !== newPassword) throw Failure.at('repeat', t.mismatch)
    await session.changePassword(oldPassword, newPassword)
    toast(t.passwordChanged)
  })
}
