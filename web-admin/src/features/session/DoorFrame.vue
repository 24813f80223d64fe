<script setup lang="ts">
import LanguageSwitch from '@/i18n/LanguageSwitch.vue'
import BrandMark from '@/ui/BrandMark.vue'
import { t } from './messages'

/** The frame of the screens before the console proper. */
defineProps<{ title: string; subtitle?: string }>()
</script>

<template>
  <div class="door">
    <aside>
      <p class="brand row"><BrandMark :size="40" /> 开饭 <span>Kaifan</span></p>
      <div class="pitch">
        <p class="slogan">{{ t.slogan }}</p>
        <p>{{ t.pitch }}</p>
      </div>
      <svg viewBox="0 0 400 330" aria-hidden="true">
        <path d="M140 96c-24-28 24-44 0-76M200 84c-24-28 24-46 0-78M260 96c-24-28 24-44 0-76" class="steam" />
        <path d="M62 190a44 44 0 0 1 52-42 50 50 0 0 1 86-14 50 50 0 0 1 86 14 44 44 0 0 1 52 42z" fill="#faf7f2" />
        <path d="M20 186h360c0 66-44 112-108 128v16H128v-16C64 298 20 252 20 186z" fill="#e8542f" />
        <path d="M34 222h332" stroke="#faf7f2" stroke-width="5" stroke-dasharray="1 19" stroke-linecap="round" />
      </svg>
    </aside>
    <main>
      <LanguageSwitch class="language" />
      <div class="sheet stack">
        <header>
          <h1>{{ title }}</h1>
          <p class="faint">{{ subtitle }}&nbsp;</p>
        </header>
        <slot />
      </div>
    </main>
  </div>
</template>

<style scoped>
.door {
  display: grid;
  grid-template-columns: minmax(0, 5fr) minmax(0, 6fr);
  min-height: 100dvh;
}

aside {
  display: flex;
  flex-direction: column;
  justify-content: space-between;
  gap: 24px;
  padding: 44px 48px 0;
  background: var(--ink);
  color: #cfc5b7;
}

.brand {
  gap: 12px;
  color: #fff;
  font-size: 22px;
  font-weight: 650;
}

.brand span {
  color: #a99d8d;
  font-weight: 400;
}

.pitch {
  font-size: 16px;
}

.slogan {
  margin-bottom: 14px;
  color: #fff;
  font-size: clamp(26px, 3.2vw, 46px);
  font-weight: 650;
  line-height: 1.25;
  white-space: pre-line;
}

svg {
  align-self: flex-end;
  width: min(70%, 44vh);
}

.steam {
  fill: none;
  stroke: #5c5247;
  stroke-linecap: round;
  stroke-width: 11;
}

main {
  position: relative;
  display: grid;
  place-items: center;
  padding: 56px 24px;
}

.language {
  position: absolute;
  top: 16px;
  right: 16px;
}

.sheet {
  width: min(100%, 360px);
}

h1 {
  font-size: 26px;
}

.sheet :deep([type='submit']) {
  width: 100%;
  margin-top: 8px;
}

@media (width < 768px) {
  .door {
    grid-template: auto 1fr / minmax(0, 1fr);
  }

  aside {
    padding: 28px 24px;
  }

  svg {
    display: none;
  }

  main {
    align-items: start;
  }
}
</style>
