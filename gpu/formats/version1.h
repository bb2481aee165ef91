#pragma once

#include <nlohmann/json_fwd.hpp>

#include "gpu/model/experiment_result.h"

// Version 1 of the .warpboard format and of the Chrome trace had one layout for every kind of result, and no tag.
namespace wb::version1 {

/// The description with its kind named, and with that kind's fields.
nlohmann::json tagged(nlohmann::json description);
/// A sweep kept each variant's curve as the series "KEY.x" and "KEY.y".
void addCurves(SweepResult& sweep, const Series& series);

}  // namespace wb::version1
