#pragma once

#include "models/merge/conflict.h"

#include <functional>

class QWidget;

namespace cuestack {

/// Where "theirs" comes from. "Mine" is always what the editor holds.
enum class ConflictSource { Disk, UndoneChange, Recovery, StackText };

/// Shows each conflict with its values, and adds the designer's answers to `choices`. False when it was cancelled.
bool askAboutConflicts(QWidget* parent, ConflictSource source, const Conflicts& conflicts, Choices& choices);

/// Calls `merge` until it throws no `EditConflict`, and asks in between. False when that was cancelled.
bool mergeAsking(QWidget* parent, ConflictSource source, const std::function<void(const Choices&)>& merge);

} // namespace cuestack
