// #ifdef H5
import gcoord from 'gcoord'
// #endif

/** A GCJ-02 point, and the name of the place where a map gave one. */
export interface Place {
  latitude: number
  longitude: number
  name?: string
}

// #ifdef H5
async function fromBrowser(): Promise<Place> {
  const { coords } = await new Promise<GeolocationPosition>((resolve, reject) =>
    navigator.geolocation.getCurrentPosition(resolve, reject, { enableHighAccuracy: true, timeout: 10_000 }),
  )
  const [longitude, latitude] = gcoord.transform<[number, number]>([coords.longitude, coords.latitude], gcoord.WGS84, gcoord.GCJ02)
  return { latitude, longitude }
}
// #endif

/** Asks WeChat's map, or the browser for its position. Rejects when the diner declines. */
export function locate(): Promise<Place> {
  let ask = (): Promise<Place> => uni.chooseLocation({})
  // #ifdef H5
  ask = fromBrowser
  // #endif
  return ask()
}
