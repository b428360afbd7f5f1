#pragma once

#include "engine/base/frames.h"

#include <QDialog>
#include <QTemporaryDir>

#include <filesystem>
#include <functional>

class QAudioDevice;
class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;

namespace cuestack {

class LevelMeter;
class Microphone;

/// Chooses an input, shows its level and records one take at a time to a temporary file.
class RecordDialog : public QDialog {
    Q_OBJECT

public:
    /// Returns whether the recording was taken; if not, the dialog stays open with it.
    using Keep = std::function<bool(QWidget* parent, const QString& cueName, const std::filesystem::path& recording)>;

    RecordDialog(QWidget* parent, const QString& cueName, bool isNewCue, Keep keep);
    ~RecordDialog() override;
    Q_DISABLE_COPY_MOVE(RecordDialog)

    void showTrouble(const QString& why);
    void accept() override;
    /// Asks first when there is a take.
    void reject() override;

private:
    void layOut(bool isNewCue);
    void listInputs();
    void openInput();
    void toggleRecording();
    void showLevel(StereoFrame peak);
    void showState();
    std::filesystem::path recording() const;

    Keep keep_;
    QTemporaryDir folder_;
    std::vector<QAudioDevice> inputs_;
    std::unique_ptr<Microphone> microphone_;
    double takeSeconds_ = 0; ///< The take outlives the input that it came from.
    float takePeak_ = 0;
    QString trouble_;
    QLineEdit* name_;
    QComboBox* input_;
    QCheckBox* stereo_;
    LevelMeter* meter_;
    QLabel* level_;
    QPushButton* record_;
    QLabel* time_;
    QLabel* status_;
    QPushButton* keepButton_ = nullptr;
};

} // namespace cuestack
