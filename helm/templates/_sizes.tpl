{{/* What follows from the pods' resources and the profiles. */}}

{{- define "plytale.mebibytes" -}}
{{- hasSuffix "Gi" . | ternary 1024 1 | mul (regexFind "^[0-9]+" .) -}}
{{- end -}}

{{/* The largest value of a key in any profile, since a client may ask for any. Takes (list $ KEY). */}}
{{- define "plytale.largest" -}}
{{- $production := dict "node_cap" 500000000 "hash_mb" 256 -}}
{{- $profiles := mergeOverwrite (dict "production" $production) (deepCopy ((first .).Values.settings.profiles | default dict)) -}}
{{- $most := get (dict "node_cap" 20000000 "hash_mb" 16) (last .) -}}
{{- $key := last . -}}
{{- range $profiles -}}
{{- $most = max $most (get . $key | default 0) -}}
{{- end -}}
{{- $most -}}
{{- end -}}

{{- define "plytale.longestJob" -}}
{{- div (include "plytale.largest" (list . "node_cap")) .Values.nodesPerSecond | add1 -}}
{{- end -}}

{{- define "plytale.consumerTimeout" -}}
{{- include "plytale.longestJob" . | mul 2 | max 1800 -}}
{{- end -}}

{{/* Takes (list $ LANE). An engine holds 300 MiB beside its Hash, and the worker itself 150. */}}
{{- define "plytale.engines" -}}
{{- $resources := (get (first .).Values.workers (last .)).resources -}}
{{- $cpu := toString $resources.requests.cpu -}}
{{- $cores := hasSuffix "m" $cpu | ternary 1000 1 | divf (trimSuffix "m" $cpu) | floor | int -}}
{{- $each := include "plytale.largest" (list (first .) "hash_mb") | add 300 -}}
{{- $fit := div (sub (include "plytale.mebibytes" $resources.limits.memory) 150) $each -}}
{{- if lt $fit 1 -}}
{{- fail (printf "workers.%s.resources.limits.memory must be at least %dMi, for one engine" (last .) (add $each 150)) -}}
{{- end -}}
{{- min $fit (max $cores 1) -}}
{{- end -}}

{{/* Enough open items to keep the largest lane busy. */}}
{{- define "plytale.window" -}}
{{- $window := 256 -}}
{{- range $lane, $values := .Values.workers -}}
{{- $pods := include "plytale.scales" $ | empty | ternary $values.replicas $values.maxReplicas -}}
{{- $window = include "plytale.engines" (list $ $lane) | mul 2 $pods | max $window -}}
{{- end -}}
{{- $window -}}
{{- end -}}
