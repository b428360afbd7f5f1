#pragma once

#include "ui/parts/part_rows.h"

namespace cuestack {

/// The keys of the list of parts. It takes them from the window, where they would delete the cue or mute its bus.
class PartKeys final : public QObject {
public:
    /// It belongs to the list.
    PartKeys(PartRows& list, ShownParts& shown, PartTrail& trail, const PartActivity& activity);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// Empty for a key that means nothing here.
    using Command = std::function<void()>;

    Command commandFor(int key, Qt::KeyboardModifiers modifiers);
    Command letterCommand(int key);
    Command onCurrentRow(const std::function<void(const PartRow&)>& act) const;
    Command movingBy(std::ptrdiff_t rows, Qt::KeyboardModifiers modifiers) const;

    PartRows& list_;
    ShownParts& shown_;
    PartTrail& trail_;
    const PartActivity& activity_;
    Gesture gesture_ = Gesture::None;
};

} // namespace cuestack
