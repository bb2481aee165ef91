#include <fstream>
#include <iostream>
#include "scale.h"
int main(int, char** argv) {
  int typed = 0, stored = 0;
  std::cin >> typed;
  std::ifstream(argv[1]) >> stored;
  std::cout << GREETING << '|' << argv[2] << '|' << scaled(typed + stored) + offset() << '\n';
  return 3;
}
