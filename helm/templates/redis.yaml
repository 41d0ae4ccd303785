{{- define "plytale.redisPod" -}}
containers:
  - name: redis
    image: {{ quote .Values.redis.image }}
    {{- /* The rest of the memory is for the copy that rewrites the log. */}}
    args:
      - --maxmemory
      - {{ div (include "plytale.mebibytes" .Values.redis.resources.limits.memory | mul 3) 5 }}mb
      - --maxmemory-policy
      - volatile-lru
      - --appendonly
      - "yes"
      - --requirepass
      - $(PASSWORD)
    env:
      {{- include "plytale.fromSecret" (list . "PASSWORD" "redis" "password") | indent 6 }}
    readinessProbe:
      tcpSocket: {port: 6379}
    resources: {{ toJson .Values.redis.resources }}
    {{- include "plytale.restrictedContainer" . | nindent 4 }}
    volumeMounts:
      - {name: data, mountPath: /data}
{{- end -}}

{{- if .Values.redis.enabled }}
{{- if not .Values.redis.existingSecret }}
{{- $password := include "plytale.random" (list . "redis" "password") }}
{{- $url := printf "redis://:%s@%s-redis.%s.svc:6379" $password (include "plytale.name" .) .Release.Namespace }}
{{ include "plytale.keptSecret" (list . "redis" (dict "password" $password "url" $url)) }}
---
{{- end }}
{{ include "plytale.server" (dict "root" . "component" "redis" "ports" (dict "redis" 6379) "pod" (include "plytale.redisPod" .)) }}
{{- end }}
