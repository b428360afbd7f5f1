#include "app/cli/pending_file.h"

#include "engine/base/text.h"
#include "models/base/qt_text.h"

#include <QFileInfo>
#include <QRandomGenerator>

namespace cuestack::cli {

namespace fs = std::filesystem;

PendingFile::PendingFile(const fs::path& target) : asGiven_(target), target_(target), draft_(target) {
    std::error_code error;
    const fs::file_status status = fs::status(target, error);
    if (fs::is_directory(status) || !target.has_filename()) throw failure("it is a folder");
    if (fs::exists(status) && !QFileInfo(pathToQt(target)).isWritable()) throw failure("it is read-only");
    if (fs::exists(status) && !fs::is_regular_file(status)) return;

    target_ = fs::weakly_canonical(fs::absolute(target), error);
    if (error) throw failure(error.message());
    draft_ =
        target_.parent_path() / (".cuestack-" + std::to_string(QRandomGenerator::system()->generate64()) + ".part");
    QFile draft(pathToQt(draft_));
    if (!draft.open(QIODevice::WriteOnly | QIODevice::NewOnly)) throw failure(draft.errorString().toStdString());
    if (fs::exists(status)) fs::permissions(draft_, status.permissions(), error);
    replaces_ = true;
}

PendingFile::~PendingFile() {
    std::error_code ignored;
    if (replaces_) fs::remove(draft_, ignored);
}

void PendingFile::commit() {
    std::error_code error;
    if (replaces_) fs::rename(draft_, target_, error);
    if (error) throw failure(error.message());
}

std::runtime_error PendingFile::failure(const std::string& cause) const {
    return std::runtime_error("cannot write " + pathToUtf8(asGiven_) + ": " + cause);
}

} // namespace cuestack::cli
