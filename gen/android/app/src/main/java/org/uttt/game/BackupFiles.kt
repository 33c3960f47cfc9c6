package org.uttt.game

import android.content.Context
import android.content.Intent
import android.net.Uri
import android.util.Base64
import androidx.core.content.FileProvider
import java.io.File
import java.io.IOException
import java.io.InputStream

private const val FILE_TYPE = "application/octet-stream"

/** `BACKUP_PART_BYTES` of the `api` crate. */
private const val PART_BYTES = 192 * 1024

/** A backup or a picture on its way out of the app, and a file on its way in. Both pass in parts, as base64. */
class BackupFiles(
  private val context: Context,
) {
  // `res/xml/shared_files.xml` names this folder.
  private val folder = File(context.cacheDir, "backups")
  private var outgoing: File? = null
  private var incoming: InputStream? = null

  fun write(
    name: String,
    data: String,
    isFirst: Boolean,
  ) {
    if (isFirst) {
      folder.deleteRecursively()
      folder.mkdirs()
      outgoing = File(folder, File(name).name)
    }
    written().appendBytes(Base64.decode(data, Base64.NO_WRAP))
  }

  fun shareIntent(): Intent {
    val address = FileProvider.getUriForFile(context, "${context.packageName}.files", written())
    return Intent(Intent.ACTION_SEND)
      .setType(FILE_TYPE)
      .putExtra(Intent.EXTRA_STREAM, address)
      .addFlags(Intent.FLAG_GRANT_READ_URI_PERMISSION)
  }

  fun saveIntent(): Intent =
    Intent(Intent.ACTION_CREATE_DOCUMENT)
      .addCategory(Intent.CATEGORY_OPENABLE)
      .setType(FILE_TYPE)
      .putExtra(Intent.EXTRA_TITLE, written().name)

  fun saveTo(address: Uri) {
    // Without `t`, some providers keep the end of a longer file that is being replaced.
    val output = context.contentResolver.openOutputStream(address, "wt") ?: throw IOException("it cannot be written")
    output.use { written().inputStream().use { input -> input.copyTo(output) } }
    folder.deleteRecursively()
  }

  fun open(address: Uri?) {
    incoming?.close()
    incoming = address?.let { context.contentResolver.openInputStream(it) }
  }

  /** The next part of the file that is open, and whether more may follow. */
  fun read(): Pair<String, Boolean> {
    val input = incoming ?: throw IOException("no file was shared")
    val part = ByteArray(PART_BYTES)
    var length = 0
    while (length < PART_BYTES) {
      val count = input.read(part, length, PART_BYTES - length)
      if (count < 0) break
      length += count
    }
    if (length < PART_BYTES) open(null)
    return Pair(Base64.encodeToString(part, 0, length, Base64.NO_WRAP), length == PART_BYTES)
  }

  private fun written(): File = outgoing ?: throw IOException("no backup was written")
}
