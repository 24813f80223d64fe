<script setup lang="ts">
import { ImagePlus } from '@lucide/vue'
import { ref } from 'vue'
import { api, fileForm, unwrap } from '@/api/client'
import FormField from '@/ui/FormField.vue'
import { useEnclosingForm } from '@/ui/useForm'
import { t } from './messages'

const url = defineModel<string>({ required: true })
const form = useEnclosingForm()
const uploading = ref(false)

async function upload(event: Event) {
  const input = event.target as HTMLInputElement
  const file = input.files?.[0]
  if (!file) return
  uploading.value = true
  await form.prepare('image', async () => (url.value = await unwrap(api.POST('/admin/common/upload', fileForm(file)))))
  uploading.value = false
  // Otherwise choosing the same file again would not be a change.
  input.value = ''
}
</script>

<template>
  <FormField class="field" name="image" :label="t.picture">
    <div class="drop faint small">
      <img v-if="url" :src="url" :alt="t.picture" />
      <ImagePlus v-else :size="26" :stroke-width="1.5" />
      <span :class="{ over: url }">{{ uploading ? t.uploading : url ? t.replacePicture : t.choosePicture }}</span>
      <input type="file" accept="image/jpeg,image/png,image/webp,image/gif" :aria-label="t.choosePicture" :disabled="uploading" @change="upload" />
    </div>
  </FormField>
</template>

<style scoped>
.field {
  flex: none;
  width: 120px;
}

.drop {
  position: relative;
  display: grid;
  gap: 4px;
  place-content: center;
  justify-items: center;
  width: 120px;
  height: 120px;
  overflow: hidden;
  border: 1px dashed var(--line-strong);
  border-radius: 12px;
  background: var(--paper);
  text-align: center;
}

.drop:hover,
.drop:focus-within {
  border-color: var(--accent);
  border-style: solid;
}

/* The unseen input covers the tile, so it takes clicks and dropped files alike. */
img,
input {
  position: absolute;
  width: 100%;
  height: 100%;
  object-fit: cover;
}

input {
  opacity: 0;
  cursor: pointer;
}

.over {
  position: absolute;
  inset: auto 0 0;
  padding: 3px;
  background: rgb(38 33 28 / 65%);
  color: #fff;
}
</style>
