int offset(void) {
  int new = 100;
  return new;
}
