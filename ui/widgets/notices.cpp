#include "ui/widgets/notices.h"

#include "ui/figure/language.h"

namespace wb {

bool Notices::attempt(const std::function<void()>& command) try {
  emit posted({});
  command();
  return true;
} catch (const Cancelled&) {
  return false;
} catch (const std::exception& error) {
  emit posted(qstr(error.what()));
  return false;
}

}  // namespace wb
