import { ref } from 'vue'

// Browsers offer notifications only to pages served over HTTPS or from this computer.
const available = 'Notification' in window && window.isSecureContext

export const notificationPermission = ref<NotificationPermission>(available ? Notification.permission : 'denied')

export async function askForNotifications() {
  notificationPermission.value = await Notification.requestPermission()
}

/** Raises a system notification while the console is out of sight. */
export function notifyIfHidden(title: string, body: string, onClick: () => void) {
  if (!document.hidden || notificationPermission.value !== 'granted') return
  try {
    const notification = new Notification(title, { body, tag: title })
    notification.addEventListener('click', () => {
      window.focus()
      notification.close()
      onClick()
    })
  } catch {
    // Chrome on Android grants the permission, but notifies only from a service worker.
    notificationPermission.value = 'denied'
  }
}
