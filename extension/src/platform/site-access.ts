/** The permission that a site added by the user needs. A match pattern takes in every port. */
export function accessTo(host: string): { origins: string[] } {
  return { origins: [`*://${host}/*`] };
}
