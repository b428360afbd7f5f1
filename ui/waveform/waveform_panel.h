#pragma once

#include <QWidget>

#include <functional>

class QComboBox;

namespace cuestack {

class ClipPlayer;
class ShownClip;
class WaveView;
struct Workspace;
enum class Marker;

/// The waveform of the selection's current cue and clip.
class WaveformPanel : public QWidget {
    Q_OBJECT

public:
    explicit WaveformPanel(Workspace& workspace, QWidget* parent = nullptr);
    ~WaveformPanel() override;
    Q_DISABLE_COPY_MOVE(WaveformPanel)

    /// For a menu, separators included. They enable themselves, and work while the panel is hidden.
    QList<QAction*> commands() const { return commands_; }

    /// At the start of its bar.
    void addBeforeClips(QWidget* widget);

    QSize sizeHint() const override { return {840, 200}; }

private:
    QAction* addCommand(const QString& text, const QString& help, const QList<QKeySequence>& keys,
                        const std::function<void()>& run, std::function<bool()> isAvailable = {});
    /// Remembered between runs.
    QAction* addSwitch(const QString& text, const QString& help, const char* setting, bool startsOn,
                       const std::function<void(bool)>& apply);
    void addSeparator();
    void addMarkerCommands();
    void addViewCommands();
    void addClipCommands();
    void addButton(QAction* command, const QString& text, const QString& icon = {});

    void placeAtPosition(Marker marker);
    void refreshCommands();
    void refreshClips();

    Workspace& workspace_;
    std::unique_ptr<ShownClip> shown_;
    std::unique_ptr<ClipPlayer> player_;
    WaveView* view_;
    QComboBox* clips_;
    QWidget* bar_;
    QList<QAction*> commands_;
    std::vector<std::pair<QAction*, std::function<bool()>>> conditions_;
    QStringList listedFiles_;
};

} // namespace cuestack
