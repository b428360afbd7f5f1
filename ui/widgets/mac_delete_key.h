#pragma once

#include <QObject>

namespace cuestack {

/// A Mac's delete key sends Backspace. While one of these exists, a Backspace that no widget has a use for acts as
/// Delete, and so does Command+Backspace outside text. So the rest of the editor need only know of Delete.
class MacDeleteKey : public QObject {
public:
    MacDeleteKey();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
};

} // namespace cuestack
