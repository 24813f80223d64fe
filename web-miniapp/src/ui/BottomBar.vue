<script setup lang="ts">
/** `tall` leaves room for a notice above the buttons. */
defineProps<{ tall?: boolean }>()
</script>

<template>
  <view>
    <view class="room" :class="{ tall }" />
    <view class="bar pinned"><slot /></view>
  </view>
</template>

<style scoped>
.room {
  height: calc(72px + var(--safe-bottom));
}

.tall {
  height: calc(142px + var(--safe-bottom));
}

.bar {
  bottom: 0;
  z-index: 10;
  padding: 10px 16px calc(10px + var(--safe-bottom));
  background: var(--card);
  box-shadow: 0 -4px 18px rgb(38 33 28 / 6%);
}
</style>
