package org.uttt.game

import android.content.ContentResolver
import android.content.Intent
import android.content.res.Configuration
import android.net.Uri
import android.os.Bundle
import android.view.View
import android.webkit.WebView
import androidx.activity.addCallback
import androidx.activity.enableEdgeToEdge
import androidx.core.content.IntentCompat
import androidx.core.view.ViewCompat
import androidx.core.view.WindowInsetsCompat

class MainActivity : TauriActivity() {
  private var page: WebView? = null
  private var incoming: String? = null

  /** The file that the app was last opened with. */
  var sharedFile: Uri? = null
    private set

  override fun onCreate(savedInstanceState: Bundle?) {
    enableEdgeToEdge()
    super.onCreate(savedInstanceState)
    // A rebuilt activity, or one opened from Recents, is handed its old intent again.
    val isFromRecents = (intent.flags and Intent.FLAG_ACTIVITY_LAUNCHED_FROM_HISTORY) != 0
    if (savedInstanceState == null && !isFromRecents) noteIncoming(intent)
    padForSystemBars()
  }

  override fun onNewIntent(intent: Intent) {
    noteIncoming(intent)
    super.onNewIntent(intent)
  }

  override fun onWebViewCreate(webView: WebView) {
    page = webView
    // Posted, since wry paints the dark colour of tauri.conf.json right after this call.
    window.decorView.post { paintBackground() }
    // Added after Tauri's own Back handler, so it is asked first.
    onBackPressedDispatcher.addCallback(this) { stepBack(webView) }
  }

  // The manifest keeps the activity alive through these changes, so it must follow them itself.
  override fun onConfigurationChanged(newConfig: Configuration) {
    super.onConfigurationChanged(newConfig)
    page?.settings?.textZoom = (newConfig.fontScale * 100).toInt()
    enableEdgeToEdge()
    paintBackground()
  }

  /** The link or shared text that the app was last opened with, once. */
  fun takeIncoming(): String? = incoming.also { incoming = null }

  private fun paintBackground() {
    window.decorView.setBackgroundColor(getColor(R.color.page))
    page?.setBackgroundColor(getColor(R.color.page))
  }

  // WebView.canGoBack() skips entries made before the first touch, such as a page opened by a link.
  private fun stepBack(webView: WebView) {
    if (webView.copyBackForwardList().currentIndex > 0) {
      webView.evaluateJavascript("history.back()", null)
    } else {
      // Finishing the activity would end the process, with a last move perhaps still on its way.
      moveTaskToBack(true)
    }
  }

  private fun noteIncoming(intent: Intent) {
    val file = intent.data ?: IntentCompat.getParcelableExtra(intent, Intent.EXTRA_STREAM, Uri::class.java)
    // A shared message can come with a picture.
    if (file?.scheme == ContentResolver.SCHEME_CONTENT && intent.type != "text/plain") {
      sharedFile = file
      incoming = "uttt://file"
      return
    }
    when (intent.action) {
      Intent.ACTION_VIEW -> incoming = intent.dataString
      Intent.ACTION_SEND -> incoming = intent.getCharSequenceExtra(Intent.EXTRA_TEXT)?.toString()
    }
  }

  // CSS safe-area insets are zero before WebView 140.
  private fun padForSystemBars() {
    val covering =
      WindowInsetsCompat.Type.systemBars() or WindowInsetsCompat.Type.displayCutout() or WindowInsetsCompat.Type.ime()
    val content: View = findViewById(android.R.id.content)
    ViewCompat.setOnApplyWindowInsetsListener(content) { view, insets ->
      val covered = insets.getInsets(covering)
      view.setPadding(covered.left, covered.top, covered.right, covered.bottom)
      WindowInsetsCompat.CONSUMED
    }
  }
}
