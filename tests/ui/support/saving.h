#pragma once

#include "ui/files/project_keeper.h"

namespace cuestack::test {

inline bool saveAndWait(ProjectKeeper& keeper) {
    return keeper.startSave() && keeper.finishSaves();
}

} // namespace cuestack::test
