package org.uttt.game

import android.app.job.JobInfo
import android.app.job.JobParameters
import android.app.job.JobScheduler
import android.app.job.JobService
import android.content.ComponentName
import android.content.Context
import android.util.Log
import org.json.JSONObject
import kotlin.concurrent.thread

/** Checks for mail while the app is closed. It has a process of its own, so a failure cannot harm the app. */
class BackgroundCheckJob : JobService() {
  /** In `src-tauri/src/background_check.rs`. It blocks, and answers with JSON. */
  private external fun checkMail(folder: String): String?

  override fun onStartJob(job: JobParameters): Boolean {
    thread {
      runCatching {
        System.loadLibrary("uttt_shell")
        checkMail(dataDir.absolutePath)?.let { json: String -> show(JSONObject(json)) }
      }.onFailure { failure: Throwable -> Log.w("uttt", "The background check has failed", failure) }
      jobFinished(job, false)
    }
    return true
  }

  // A check ends by itself, and the next period brings another.
  override fun onStopJob(job: JobParameters): Boolean = false

  private fun show(answer: JSONObject) {
    val notices = answer.getJSONArray("notices")
    for (index in 0 until notices.length()) {
      val notice = notices.getJSONObject(index)
      MatchService.alert(this, notice.getString("text"), answer.getString("channelName"), notice.getString("id"))
    }
  }

  companion object {
    private const val ID: Int = 1
    private const val PERIOD_MS: Long = 15 * 60 * 1000L

    fun schedule(
      context: Context,
      on: Boolean,
    ) {
      val jobs = context.getSystemService(Context.JOB_SCHEDULER_SERVICE) as JobScheduler
      val service = ComponentName(context, BackgroundCheckJob::class.java)
      if (!on) {
        jobs.cancel(ID)
      } else if (jobs.getPendingJob(ID)?.service != service) {
        // Scheduling it again would start its period over. But a job outlasts an update, and may name a class that is gone.
        val job = JobInfo.Builder(ID, service)
        job.setPeriodic(PERIOD_MS).setPersisted(true).setRequiredNetworkType(JobInfo.NETWORK_TYPE_ANY)
        jobs.schedule(job.build())
      }
    }
  }
}
