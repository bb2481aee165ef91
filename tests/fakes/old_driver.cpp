// All that the CUDA runtime asks of a driver before it decides that it is too old.
extern "C" [[gnu::visibility("default")]] int cuDriverGetVersion(int* version) {
  *version = 11040;
  return 0;
}
