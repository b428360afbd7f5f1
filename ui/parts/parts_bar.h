#pragma once

#include "models/workspace/part_trail.h"

#include <QWidget>

class QLineEdit;
class QToolButton;

namespace cuestack {

class FieldEditor;
class PartActions;
class PartRows;

/// Above the rows: the path, the mode with its own settings, the filter and the buttons for parts.
class PartsBar final : public QWidget {
public:
    PartsBar(ShownParts& shown, PartTrail& trail, const PartActions& actions, PartRows& rows);

private:
    struct Setting {
        ClipMode mode{};
        const Field<Cue>* field = nullptr;
        QWidget* caption = nullptr;
        FieldEditor* editor = nullptr;
    };

    void addSetting(ClipMode mode, const char* key, const QString& caption);
    void addFilter(PartRows& rows);
    void refresh();

    ShownParts& shown_;
    QToolButton* mode_;
    QToolButton* parameter_;
    QLineEdit* filter_ = nullptr;
    QToolButton* clearMarks_;
    QToolButton* remove_;
    std::vector<Setting> settings_;
};

} // namespace cuestack
