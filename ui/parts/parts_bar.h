#pragma once

#include "models/workspace/part_trail.h"

#include <QWidget>

class QToolButton;

namespace cuestack {

class FieldEditor;
class PartActions;

/// Above the rows: the path, the mode with its own settings, and the buttons for parts.
class PartsBar final : public QWidget {
public:
    PartsBar(ShownParts& shown, PartTrail& trail, const PartActions& actions);

private:
    struct Setting {
        ClipMode mode{};
        const Field<Cue>* field = nullptr;
        QWidget* caption = nullptr;
        FieldEditor* editor = nullptr;
    };

    void addSetting(ClipMode mode, const char* key, const QString& caption);
    void refresh();

    ShownParts& shown_;
    QToolButton* mode_;
    QToolButton* parameter_;
    QToolButton* clearMarks_;
    QToolButton* remove_;
    std::vector<Setting> settings_;
};

} // namespace cuestack
