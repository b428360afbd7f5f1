#pragma once

#include <QIODevice>

#include <filesystem>
#include <functional>
#include <string>

namespace cuestack {

/// Writes a ZIP whose files are stored as they are, so that a game can stream them. The same files give the same
/// bytes. A call returns false when a device refuses.
class PackWriter {
public:
    /// `out` must be empty, and able to seek.
    explicit PackWriter(QIODevice& out);
    ~PackWriter();
    Q_DISABLE_COPY_MOVE(PackWriter)

    /// The catalog goes first. `onBlock` may throw, to give up.
    [[nodiscard]] bool add(const std::string& name, QIODevice& content, const std::function<void()>& onBlock = {});
    [[nodiscard]] bool finish();

private:
    QIODevice& out_;
    void* zip_ = nullptr;
    quint64 files_ = 0;
    qint64 listBytes_ = 0; ///< If no file needs ZIP64.
    std::string listing_;
};

enum class PackOrigin {
    Export, ///< As an export wrote it, or cut short since.
    Edited, ///< Someone has changed the files in it, or may have.
    Foreign,
};

PackOrigin originOfPack(const std::filesystem::path& file);

} // namespace cuestack
