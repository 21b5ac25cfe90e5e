export const CLAIM_STATUS_LABELS = {
  holds: 'Holds',
  fails: 'Does not hold',
  untestable: 'Cannot be tested',
};
