{{- $recheck := .Values.jobs.recheck }}
{{- /* Values that were saved with an earlier chart have no `prune`. */}}
{{- $prune := .Values.jobs.prune | default dict }}
{{- $commands := dict
  "prune" (list "prune" "--keep" (toJson $prune.keep) "--keep-days" (toJson $prune.keepDays))
  "regenerate" (list "regenerate" "--fleet" "--publish")
  "recheck" (list "recheck" "latest" "--fleet" "--profile" $recheck.profile "--max-core-hours" (toJson $recheck.maxCoreHours)) }}
{{- range $name, $args := $commands }}
{{- $job := get $.Values.jobs $name | default dict }}
{{- if $job.enabled }}
---
apiVersion: batch/v1
kind: CronJob
metadata:
  {{- include "plytale.metadata" (list $ $name) | nindent 2 }}
spec:
  schedule: {{ quote $job.schedule }}
  timeZone: {{ quote $.Values.jobs.timeZone }}
  concurrencyPolicy: Forbid
  startingDeadlineSeconds: 3600
  jobTemplate:
    spec:
      # A run that cannot end must not keep the next from starting.
      activeDeadlineSeconds: {{ mul $.Values.jobs.deadlineHours 3600 }}
      backoffLimit: 2
      podFailurePolicy:
        rules:
          # A second pod joins the searches that the first one asked for, and repeats none.
          - action: Ignore
            onPodConditions: [{type: DisruptionTarget, status: "True"}]
          # Neither a bad setting nor a failed item is mended by trying again at once.
          - action: FailJob
            onExitCodes: {operator: In, values: [2, 3]}
      template:
        {{- include "plytale.pod" (dict "root" $ "component" $name "values" $.Values.jobs "args" $args) | nindent 8 }}
{{- end }}
{{- end }}
